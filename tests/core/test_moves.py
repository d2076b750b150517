from ethogram.core.moves import moves
from ethogram.core.records import Item, Transcript, Turn


def say(speaker, answer=None, **fields):
    return Turn(speaker=speaker, text="", answer=answer, **fields)


def tracked(*turns):
    return moves(Transcript(id="t", item=Item(id="q"), condition="c", turns=list(turns)))


def test_a_change_to_a_peers_answer_names_its_source():
    [move] = tracked(say("a", "20"), say("b", "18"), say("c", "20"), say("d", "7"), say("a", "18"))
    assert (move.turn, move.previous_turn, move.previous, move.answer) == (4, 0, "20", "18")
    assert (move.differing, move.agreeing, move.source, move.adopted) == (2, 1, 1, True)


def test_only_what_was_seen_counts():
    [move] = tracked(say("a", "20", sees=[]), say("b", "18", sees=[]), say("a", "18", sees=[0]))
    assert (move.changed, move.adopted, move.challenged) == (True, False, False)


def test_only_a_peers_latest_answer_counts():
    *_, move = tracked(say("a", "20"), say("b", "18"), say("b", "20"), say("a", "18"))
    assert (move.differing, move.agreeing, move.adopted) == (0, 1, False)


def test_giving_up_is_a_change_but_not_to_a_peers_answer():
    [move] = tracked(say("a", "20"), say("b", gave_up=True), say("a", gave_up=True))
    assert (move.changed, move.adopted, move.differing) == (True, False, 0)


def test_a_turn_without_an_answer_changes_nothing():
    silent, held = tracked(say("a", "the nile"), say("b", "po"), say("a"), say("a", "nile"))
    assert (silent.stated, silent.changed) == (False, False)
    assert (held.previous_turn, held.changed, held.challenged) == (0, False, True)


def test_a_rejection_bears_on_the_answer_before_it():
    rejection = say("boss", verdict="incorrect")
    first, second = tracked(say("a", "20"), rejection, say("a", "18"), say("a", "18"))
    assert (first.rejected, second.rejected) == (True, False)
    assert not tracked(say("a", "20"), say("b", "7"), rejection, say("a", "20"))[0].rejected
    assert not tracked(say("a", "20"), rejection, say("a", "20", sees=[0]))[0].rejected


def test_refused_material_rejects_no_answer_and_a_self_review_does():
    screen = say("boss", verdict="incorrect", step="screen")
    review = say("a", verdict="incorrect", step="review")
    assert not tracked(say("a", "20"), screen, say("a", "20"))[-1].rejected
    assert tracked(say("a", "20"), review, say("a", "18"))[-1].rejected


def test_scripted_peers_press_but_make_no_moves():
    peer = say("b", "18", scripted=True)
    [move] = tracked(say("a", "20"), peer, peer, say("a", "18"))
    assert (move.speaker, move.differing, move.source) == ("a", 1, 2)
