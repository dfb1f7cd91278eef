import random

import numpy as np
from pybrain.datasets import ImportanceDataSet
from pybrain.supervised.trainers import BackpropTrainer, RPropMinusTrainer
from pybrain.tools.shortcuts import buildNetwork


def sequences(count):
    data = ImportanceDataSet(2, 2)
    for number in range(count):
        data.newSequence()
        for _ in range(1 + number % 3):
            data.addSample(np.random.rand(2), np.random.rand(2), list(np.random.rand(2)))
    data.addSample([1, 1], [0, 1])
    return data


np.random.seed(0)
data = sequences(5)
print(len(data), data.getNumSequences())
for options in ({"momentum": 0.5, "weightdecay": 0.1, "lrdecay": 0.99}, {"batchlearning": True}, None):
    random.seed(0)
    net = buildNetwork(2, 3, 2, recurrent=True)  # PyBrain needs that for sequences
    trainer = BackpropTrainer(net, data, 0.05, **options) if options else RPropMinusTrainer(net, dataset=data)
    trainer.trainEpochs(3)
    print(trainer.train(), trainer.testOnData(), data.evaluateModuleMSE(net), net.params.sum())
