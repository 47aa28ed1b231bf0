"""doccano, Label Studio and Prodigy. Each has one small mapping between its JSON and an `Item`; the rest is shared."""

from pipeline.formats.tools import doccano, label_studio, prodigy

TOOLS = {"doccano": doccano.TOOL, "labelstudio": label_studio.TOOL, "prodigy": prodigy.TOOL}
