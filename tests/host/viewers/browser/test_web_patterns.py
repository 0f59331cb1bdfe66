"""Opening and saving patterns, in Chromium."""

import gzip
import re
import time

from playwright.sync_api import expect

from hexlife import population
from hexlife_host.patterns import library, open_pattern
from support.waiting import until

GLIDER = "#C Côté\nx = 3, y = 3, rule = B3/S23{}\nbo$2bo$3o!\n"


def test_a_file_brings_its_board_and_is_saved_as_it_came(simulate, tmp_path):
    viewer = simulate("--speed", 1000)
    file = tmp_path / "glider.rle"
    for bounds, name, button in [
        (":T12,10", "grid-12x10.rle", "save-rle"),
        (":P90,70", "grid-90x70.cells", "save-cells"),
    ]:
        file.write_text(GLIDER.format(bounds), encoding="utf-8-sig", newline="\r\n")
        viewer.open_file(file)
        expect(viewer["summary"]).to_contain_text(name.replace("-", ":").partition(".")[0])
        viewer.shows(live=5, generation=0, rate="paused")
        download = viewer.saved(button)
        assert download.suggested_filename == name
        saved, original = open_pattern(str(download.path())), open_pattern(str(file))
        assert (saved.board, saved.shape.wrap) == (original.board, original.shape.wrap)


def test_a_pattern_with_no_shape_keeps_the_board_if_it_fits(simulate, tmp_path):
    viewer = simulate("--shape", "grid:8x8", "--speed", 0.01)
    packed, wide = tmp_path / "glider.rle.gz", tmp_path / "wide.cells"
    packed.write_bytes(gzip.compress(GLIDER.format("").encode()))
    wide.write_text("O" * 12)
    viewer.open_file(packed)
    viewer.shows(live=5, generation=0, summary="grid:8x8 · B3/S23")
    viewer.open_file(wide)
    viewer.shows(live=12, summary="grid:2812x2801 · B3/S23")
    expect(viewer["notice"]).to_contain_text("does not fit grid:8x8")
    viewer.open_file(packed)  # it goes back to the board that was chosen
    viewer.shows(live=5, summary="grid:8x8 · B3/S23")
    expect(viewer["notice"]).to_be_hidden()


def test_a_bad_file_is_named_as_text_and_the_board_is_kept(simulate, tmp_path):
    viewer = simulate("--board", "7", "--speed", 0.01)
    file = tmp_path / "<img src=x>.rle"
    for text, reason in [
        (GLIDER.format(":K8*,8"), "Klein bottle"),
        (GLIDER.format(":T90000,90000"), "larger than the limit"),
    ]:
        file.write_text(text, encoding="utf-8")
        viewer.open_file(file)
        expect(viewer["toast"]).to_contain_text(reason)
        assert viewer["toast"].inner_text().startswith("<img src=x>.rle: ")
    viewer.shows(live=3, summary="hex:4 · B23/S23")


def test_the_library_has_every_pattern(simulate):
    viewer = simulate("--speed", 0.01)
    viewer.press("l")
    expect(viewer["library"].get_by_role("button")).to_have_count(len(library()))
    viewer.page.get_by_role("button", name="bays-glider").click()
    viewer.shows(summary="cube:8 · wrapping · B5/S45", live=10, rate="paused")


def test_a_dropped_pattern_is_not_lost_on_a_large_board(simulate):
    viewer = simulate("--shape", "grid:3000x2000", "--chance", 0, "--speed", 0.01, sharp=True)
    drop = """text => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "glider.rle"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    viewer.page.evaluate(drop, "#CXRLE Pos=900,-700\n" + GLIDER.format(""))
    viewer.shows(live=5, summary="grid:3000x2000 · B3/S23")
    until(lambda: viewer.coloured().sum() > 5 * 8 * 8)


def test_a_double_click_in_the_library_does_not_draw(simulate):
    viewer = simulate("--speed", 0.01, size=(900, 700))
    viewer.press("l")
    box = viewer.page.get_by_role("button", name="iris").bounding_box()
    place = {"x": box["x"] + box["width"] - 20, "y": box["y"] + box["height"] / 2}
    devtools, start = viewer.page.context.new_cdp_session(viewer.page), time.time()

    def click(seconds, count):
        """The page is told when it happened, so a busy computer makes no difference."""
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": count} | place
            devtools.send("Input.dispatchMouseEvent", event | {"timestamp": start + seconds})

    def undone():
        viewer["undo"].click()
        return until(lambda: re.search("Undid.*", viewer["toast"].inner_text()))[0]

    click(0, 1)
    viewer.shows(live=population(open_pattern("iris").board), rate="paused")
    click(0.2, 2)
    assert undone() == "Undid opening a pattern."
    click(5, 1)  # a cell did lie beneath
    viewer["undo"].click()
    expect(viewer["toast"]).to_contain_text("Undid drawing")
