"""The names of Word's XML, which has one namespace in ordinary files and another in Strict ones."""

from lxml import etree

Element = etree._Element

RELATIONSHIP_TYPES = {
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main": (
        "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    ),
    "http://purl.oclc.org/ooxml/wordprocessingml/main": "http://purl.oclc.org/ooxml/officeDocument/relationships",
}
"""For each of Word's namespaces, what the types of the relationships between its parts begin with."""


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def is_on(value: str | None) -> bool:
    """A switch that is given no value is on."""
    return value is None or value.lower() not in ("0", "false", "off")


def parent_of(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent


class Names:
    """Called with "p", it gives the full name of `w:p`."""

    def __init__(self, namespace: str) -> None:
        self.namespace = namespace
        self._prefix = f"{{{namespace}}}"

    def __call__(self, name: str) -> str:
        return self._prefix + name

    def of(self, element: Element) -> str:
        """The short name of one of Word's own elements, and "" for any other."""
        tag = element.tag
        return tag[len(self._prefix) :] if isinstance(tag, str) and tag.startswith(self._prefix) else ""

    def child(self, parent: Element | None, name: str) -> Element | None:
        return None if parent is None else next(parent.iterchildren(self(name)), None)

    def value(self, parent: Element | None, name: str) -> str:
        """The `w:val` of a child, or "" if there is none."""
        child = self.child(parent, name)
        return "" if child is None else child.get(self("val"), "")

    def new(self, name: str, *children: Element, **attributes: str) -> Element:
        named = {self(key): value for key, value in attributes.items()}
        element = etree.Element(self(name), named, nsmap={"w": self.namespace})
        element.extend(children)
        return element

    def text(self, text: str, name: str = "t") -> Element:
        element = self.new(name)
        set_text(element, text)
        return element


def set_text(element: Element, text: str) -> None:
    element.text = text
    element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
