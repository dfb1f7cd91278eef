# -*- coding: utf-8 -*-
# What Python 2 and 3 understand differently. It writes files into the current folder.
import cPickle, csv, itertools, pickle, random, string, sys
from collections import OrderedDict, defaultdict
from StringIO import StringIO
from UserDict import UserDict
import numpy
from pylab import *
import random
import shapes

print 7 / 2, -7 / 2, 7 / 2.0, True / 2, 10L / 4, 010, `1 <> 2`, shapes.half(5)
a = numpy.arange(6)
print (a / 4).tolist(), (a / 4.0).tolist(), (7 / a[1:]).tolist(), a.sum() / 4, (a / range(1, 7)).tolist()
view, calls = a[2:], []
def index():
    calls.append(1)
    return slice(1, None)
view[index()] /= 2
grid = numpy.arange(4).reshape(2, 2)
grid[:, 1] /= 2
class Box: size = 9
Box.size /= 2
count = 9; count /= 2
print a.tolist(), calls, grid.tolist(), Box.size, count
print round(2.5), round(-0.5), round(2.675, 2), round(1250, -2), round(numpy.float64(0.5)), max(1, 2)
print 0.1 + 0.2, 1 / 3.0, 1e12, 1e16, 123456789012.0, 1e-5, 100.0, "x" + str(2 / 3.0), [1 / 3.0]
print "a",; print "b\n",; print "c",; print
print("one"); print("one", 2); print ("%d" % 1) * 2
print >>sys.stdout, "to", "file"
print "C:\Users\new".split("\n"), ur"\d", u"\u0041", "a\tb	c".split("\t"), "é".decode("utf-8").encode("utf-8")
print map(abs, [-1]) + range(2) + zip("a", "b") + filter(None, [0, 3]), filter(str.isdigit, "a1"), map(None, [1], [2, 3])
ages = {1: 2}
print ages.keys() + ages.values() + ages.items(), ages.has_key(1), list(ages.iteritems()), ages.itervalues().next()
print OrderedDict(a=1).keys()[0], defaultdict(int, ages).values()[0]
words = ["bb", "a", "ccc"]
words.sort(lambda x, y: cmp(len(y), len(x)))
print words, sorted(words, cmp=cmp, key=len), reduce(lambda x, y: x + y, words), string.join(words, "-")
def swap((x, y), z):
    from math import *
    total = floor(z) > 0
    global total
    return y, x
print swap((1, 2), 3), total, map(lambda (x, y): x * y, itertools.izip([2], [3]))
class Countdown(object):
    def __init__(self): self.left, self.keys = 2, "mine"
    def __iter__(self): return self
    def __nonzero__(self): return False
    def __div__(self, other): return "divided"
    def next(self):
        self.left -= 1
        if self.left < 0: raise StopIteration, "done"
        return self.left
print list(Countdown()), bool(Countdown()), Countdown() / 2, Countdown().keys, sys.maxint > 0
exec "made = 5"
print UserDict(a=1)["a"], unicode("a", errors="ignore"), isinstance(u"a", unicode), made, isinstance("a", basestring), StringIO(u"text").read()
with open("rows.csv", "wb") as out:
    csv.writer(out).writerows([[1, 2], [3, 4]])
print list(csv.reader(open("rows.csv", "rb"))), open("rows.csv", "rU").read().split("\n")
print numpy.loadtxt(open("rows.csv", "rb"), delimiter=",").tolist()
for mode in "", "b":
    out = file("saved", "w" + mode); cPickle.dump(a, out); out.close()
    print pickle.load(open("saved", "r" + mode)).tolist()
random.seed(1)
order = range(8); random.shuffle(order)
print order, random.choice(order), random.randint(1, 100), random.randrange(0, 50, 5), random.random()
