import units

def half(side):
    return side / 2, units.NAME
