from square import half
