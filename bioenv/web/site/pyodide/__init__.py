"""Scripts that Pyodide runs. They stand alone, since they run before bioenv can be imported."""
