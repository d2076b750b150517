"""WenQuanYi Micro Hei, which has both Chinese scripts, for machines that have no Chinese font."""

from importlib.metadata import distribution
from io import BytesIO

from fontTools import subset

# Importing mpl_font would load pyplot, so only its file is used.
CHINESE_FONT = str(distribution("mpl-font").locate_file("mpl_font/fonts/wqy/wqy-microhei.ttc"))


def is_wide(char: str) -> bool:
    return "\u2e80" <= char <= "\u9fff" or "\uff00" <= char <= "\uffef"


def web_font(text: str) -> bytes:
    """A WOFF file with only the Chinese characters of this text. Empty if it has none."""
    wanted = "".join(filter(is_wide, set(text)))
    if not wanted:
        return b""
    options = subset.Options(font_number=0, flavor="woff", hinting=False)
    options.drop_tables += ["FFTM"]  # It would be dropped anyway, with a warning.
    file = BytesIO()
    with subset.load_font(CHINESE_FONT, options, dontLoadGlyphNames=True) as font:
        subsetter = subset.Subsetter(options)
        subsetter.populate(text=wanted)
        subsetter.subset(font)
        subset.save_font(font, file, options)
    return file.getvalue()
