from pathlib import Path

import nbformat
from nbclient import NotebookClient

import bioenv
from bioenv.notebook import as_html
from bioenv.tables import make_world

TOUR = Path(__file__).parents[2] / "docs" / "teach" / "tour.ipynb"


def test_every_cell_of_the_tour_shows_a_picture_or_a_table(tmp_path):
    notebook = nbformat.read(TOUR, as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            html = cell.outputs[-1].data["text/html"]
            assert any(tag in html for tag in ("<img", "<table", "<ul")), cell.source


def test_a_tables_text_stays_text():
    tag = "<script>alert(1)</script>"
    world = make_world({tag: [tag, "b"] * 4}, [tag, "b"] * 4)
    task = bioenv.draw_task(0, world=world)
    views = [world, task.labels, task.rule, bioenv.infer_rule(task.labels)]
    for name in ("id3", "bayes"):
        views.append(bioenv.fit_task(bioenv.make_agent(name, world=world), task).explain())
    for view in views:
        assert "<script>" not in as_html(view)
    assert "&lt;script&gt;" in as_html(world)
