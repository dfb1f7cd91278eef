"""Each dialog says what it shows and what its buttons do. `screen/dialog.py` draws it."""
