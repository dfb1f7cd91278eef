"""The Python that hosts the game on Pyodide. It uses the page only through `Page`."""
