# -*- coding: latin-1 -*-
# What NumPy, SciPy and Matplotlib have dropped. It writes files into the current folder.
import csv, math, multiprocessing, pickle, random
import numpy as np
from scipy.misc import imread, imresize, imsave
from pybrain.tools.xml.networkreader import NetworkReader
import matplotlib; matplotlib.use("Agg")
import pylab

column = np.array([[2.25], [4.0]])
out = np.zeros(np.ceil(1.5))
for i in range(2): out[i] = column[i]
print out, float(column[0]), int(column[1]), round(column[0], 1), math.sqrt(column[1])
print "%.1f %d %s" % (column[0], column[1], 1 / 3.0), "{} {:.1f}".format(0.1 + 0.2, 0.25)
rows = np.arange(10)
rows[column[0, 0]] /= 2
print rows[:0.35 * len(rows)], rows[round(4.6)], {1.5: "kept"}[1.5], np.linspace(0, 1, 3e0)
print rows.ptp(), np.fromstring(rows.tostring(), rows.dtype)[-1], np.trapz([1, 2])
np.save(open("rows.npy", "w"), rows)
pickle.Pickler(open("rows.pkl", "w")).dump(rows)
print np.load(open("rows.npy")).sum(), pickle.Unpickler(open("rows.pkl")).load().sum()

open("sizes.csv", "wb").write("peque\xf1a;1\r\n")
word = csv.reader(open("sizes.csv", "rb"), delimiter=";").next()[0]
print word == "peque\xf1a", word.decode("latin-1").encode("ascii", "ignore")
try: NetworkReader.readFrom("untrained.xml")
except IOError: print "not trained yet"
try: raise ValueError("why")
except ValueError, error: print error.message, len(random.sample(rows, 2))

imsave("ramp.png", np.arange(16.0).reshape(4, 4))
print imread("ramp.png")[0], imresize(imread("ramp.png", flatten=True), 0.5, "nearest")
print pylab.hist([0, 1, 1, 4], 2, normed=True)[0], pylab.find([0, 1, 1])

def half(async): return async / 2
print multiprocessing.Pool(1).map(half, [7])
print "Epochs?",
print input() + 1
