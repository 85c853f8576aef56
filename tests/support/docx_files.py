"""Builds small Word files, edits them by a few rules, and reads them back with the standard library alone."""

import io
import re
import zipfile
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from simplify_smt.documents.word import WordDocument
from simplify_smt.text.edits import Edit

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
R = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
STRICT = {
    W: "http://purl.oclc.org/ooxml/wordprocessingml/main",
    R: "http://purl.oclc.org/ooxml/officeDocument/relationships",
}
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
NAMESPACES = (
    f'xmlns:w="{W}" xmlns:r="{R}" xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" '
    'xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape" '
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" mc:Ignorable="w14"'
)
MAIN = "word/document.xml"
US = "simplify-smt"
RULES = {
    "commence": "begin",
    "prior to": "before",
    "utilize": "use",
    "in order to": "to",
    "really ": "",
    "a bucket": "an urn",
    "ampersand": "<b> & </b>",
}
_ROOTS = {"header": "hdr", "footer": "ftr"}


def run(text, properties=""):
    properties = properties and f"<w:rPr>{properties}</w:rPr>"
    return f'<w:r>{properties}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(*content, style=""):
    """Content that is not markup becomes a run."""
    style = style and f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>'
    return f"<w:p>{style}{''.join(item if item.startswith('<') else run(item) for item in content)}</w:p>"


def table(content):
    return f"<w:tbl><w:tblPr/><w:tblGrid><w:gridCol/></w:tblGrid><w:tr><w:tc>{content}</w:tc></w:tr></w:tbl>"


def control(content, properties=""):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def link(content):
    return f'<w:hyperlink w:anchor="top">{content}</w:hyperlink>'


def field_mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def field_start(instruction):
    return f"{field_mark('begin')}<w:r><w:instrText>{instruction}</w:instrText></w:r>{field_mark('separate')}"


def field(instruction, result):
    return field_start(instruction) + run(result) + field_mark("end")


def revision(kind, text, number=1):
    content = run(text).replace("w:t", "w:delText") if kind == "del" else run(text)
    return f'<w:{kind} w:id="{number}" w:author="Reviewer" w:date="2020-01-01T00:00:00Z">{content}</w:{kind}>'


def text_box(choice, fallback):
    return (
        '<w:r><mc:AlternateContent><mc:Choice Requires="wps"><w:drawing><wp:anchor><wps:txbx>'
        f"<w:txbxContent>{choice}</w:txbxContent></wps:txbx></wp:anchor></w:drawing></mc:Choice>"
        '<mc:Fallback><w:pict><v:shape style="position:absolute"><v:textbox>'
        f"<w:txbxContent>{fallback}</w:txbxContent></v:textbox></v:shape></w:pict></mc:Fallback>"
        "</mc:AlternateContent></w:r>"
    )


def style(style_id, name, more="", kind="paragraph"):
    return f'<w:style w:type="{kind}" w:styleId="{style_id}"><w:name w:val="{name}"/>{more}</w:style>'


def _relationships(targets):
    links = (f'<Relationship Id="rId{n}" Type="{R}/{kind}" Target="{to}"/>' for n, (kind, to) in enumerate(targets, 1))
    return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(links)}</Relationships>'


def docx(body, *, strict=False, **others):
    """`others` has the content of further parts, by their kind: header, footnotes, styles and so on."""
    prefix = "application/vnd.openxmlformats-officedocument.wordprocessingml"
    types = "".join(f'<Override PartName="/word/{kind}.xml" ContentType="{prefix}.{kind}+xml"/>' for kind in others)
    parts = {
        "[Content_Types].xml": (
            f'<Types xmlns="{PACKAGE}/content-types"><Default Extension="png" ContentType="image/png"/>'
            '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f'<Override PartName="/{MAIN}" ContentType="{prefix}.document.main+xml"/>{types}</Types>'
        ),
        "_rels/.rels": _relationships([("officeDocument", MAIN)]),
        MAIN: f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
        "word/_rels/document.xml.rels": _relationships((kind, f"{kind}.xml") for kind in others),
    }
    for kind, content in others.items():
        root = _ROOTS.get(kind, kind)
        parts[f"word/{kind}.xml"] = f"<w:{root} {NAMESPACES}>{content}</w:{root}>"
    for old, new in STRICT.items() if strict else ():
        parts = {name: xml.replace(old, new) for name, xml in parts.items()}
    parts = {name: f'<?xml version="1.0"?>\r\n{xml}' for name, xml in parts.items()}
    return zipped({**parts, "word/media/image1.png": bytes(range(256))})


def zipped(parts, compression=zipfile.ZIP_DEFLATED):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name, (2020, 1, 2, 3, 4, 6)), content, compression)
    return output.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edits_for(text):
    found = re.finditer("|".join(RULES), text)
    return [Edit(*match.span(), match[0], RULES[match[0]], "plainer") for match in found]


def simplified(data, skip_styles=(), edit_quotes=False, **options):
    document = WordDocument(data, "a.docx", skip_styles, edit_quotes=edit_quotes)
    return document.write([edits_for(text) for text in document.paragraphs], **options)


def _name(element):
    return element.tag.rpartition("}")[2]


def attribute(element, name):
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), None)


def elements(data, name, part=MAIN):
    return [element for element in ElementTree.fromstring(unzipped(data)[part]).iter() if _name(element) == name]


def text_of(element):
    return "".join(element.itertext())


def content(data, part=MAIN, *, reject=False):
    """All that a part holds once our revisions are accepted or rejected, however it is split into runs.

    It is a list of tags, and of characters with their formatting. The spelling checker's marks are left out.
    """

    def walk(element, look=""):
        name = _name(element)
        if name == "r":
            look = "".join(ElementTree.tostring(child, "unicode") for child in element if _name(child) == "rPr")
            for child in element:
                yield from walk(child, look) if _name(child) != "rPr" else ()
        elif name in ("t", "delText"):
            text = element.text or ""
            yield from ((character, look) for character in (text if attribute(element, "space") else text.strip(" ")))
        elif name in ("ins", "del") and attribute(element, "author") == US:
            for child in element if (name == "del") == reject else ():
                yield from walk(child)
        elif name != "proofErr":
            yield f"<{name} {sorted(element.items())}>{element.text or ''}"
            for child in element:
                yield from walk(child)
            yield f"</{name}>"

    return list(walk(ElementTree.fromstring(unzipped(data)[part])))


def words(data, part=MAIN, *, reject=False):
    """The text of a part, with a line for each paragraph."""
    items = content(data, part, reject=reject)
    return "".join(item[0] if isinstance(item, tuple) else "\n" * (item == "</p>") for item in items).strip("\n")
