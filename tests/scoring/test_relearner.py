import pytest

import bioenv
from bioenv.learning.online import Relearner


def test_the_window_keeps_the_latest_kinds_of_the_latest_cells():
    relearner = Relearner(bioenv.make_agent("majority"), bioenv.Labels((1, 2), (0, 0)), window=3)
    for cell, kind in [(3, 1), (1, 2), (4, 2)]:
        relearner.remember(cell, kind)
    assert relearner.labels == bioenv.Labels((3, 1, 4), (1, 2, 2))
    relearner.relearn()
    assert relearner.act(0) == 2


def test_the_window_holds_all_the_first_labels():
    labels = bioenv.draw_task(0, count=60).labels
    relearner = Relearner(bioenv.make_agent("majority"), labels)
    relearner.remember(labels.cells[0], labels.kinds[0])
    assert len(relearner.labels) == 60


def test_an_agent_that_takes_no_labels_cannot_relearn():
    with pytest.raises(bioenv.BioenvError, match="labels"):
        Relearner(bioenv.make_agent("oracle"), bioenv.Labels())


def test_labels_from_another_file_stay_in_the_window_until_they_are_the_oldest():
    world = bioenv.generate_world()
    labels = bioenv.Labels((0, 1), (2, 2), world.with_rows(world.values[-2:]))
    relearner = Relearner(bioenv.make_agent("majority", world=world), labels, 3, world)
    actions = []
    for cell in (0, 1):
        relearner.remember(cell, 1)
        relearner.relearn()
        actions.append(relearner.act(5))
    assert actions == [2, 1]
