"""The game in a browser.

`site` builds the static files, `page` is their JavaScript, and `browser` is the Python that the
page runs on Pyodide to host the game.
"""
