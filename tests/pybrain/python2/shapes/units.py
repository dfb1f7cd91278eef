NAME = "metres"
