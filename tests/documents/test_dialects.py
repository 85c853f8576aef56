"""What is not the author's prose stays, and what is gets edited. In these pages "utilize" stays and "prior to" goes."""

import json

import pytest

from simplify_smt import Simplifier
from simplify_smt.documents.html import HtmlDocument
from simplify_smt.documents.markdown import MarkdownDocument

from commands import model, run, write  # isort: skip

__all__ = ["model", "run"]
GO = "Go prior to noon."
CODE = "we utilize it\n\nso utilize it"
INDENTED = "    ```\n    we utilize it\n\n    so utilize it\n    ```"
TEMPLATES = [
    f"{{% highlight sql %}}\n{CODE}\n{{% endhighlight %}}",
    f"{{%- raw -%}}\n{CODE}\n{{%- endraw -%}}",
    f"{{% comment %}}\n{CODE}\n{{% endcomment %}}",
    f"{{{{< highlight go >}}}}\n{CODE}\n{{{{< / highlight >}}}}",
    f"{{{{< ours >}}}}\n{CODE}\n{{{{< /ours >}}}}",
    f"{{# {CODE} #}}",
    f"<% {CODE} %>",
    f'{{% include a.html text="{CODE}" %}}',
    f'{{{{% alert title="we *utilize* it" %}}}}\n{GO}\n{{{{% /alert %}}}}',
    f"{{{{< note >}}}}\n{GO}\n{{{{< /note >}}}}",
    f"<p>{{% if we utilize it %}}{GO}{{% endif %}}</p>",
    f"{{{{< code a />}}}}\n{GO}\n{{{{< code >}}}}we utilize it{{{{< /code >}}}}",
    f"See {{{{ 'we utilize it' | upcase }}}} and {{% raw %}}we utilize it{{% endraw %}}. {GO}",
    "{% blockquote %}\nWe utilize it.\n{% endblockquote %}",
    "<blockquote><p>We utilize it.</p></blockquote><p>So <q>we utilize it</q>, in <cite>We utilize it</cite>.</p>",
    f'<blockquote class="callout-note">{GO}</blockquote>',
    '<p>Read <i>How to utilize it</i>, then tick <span class="guilabel">utilize it</span> <b>prior to</b> noon.</p>',
]
MARKDOWN = [
    *TEMPLATES,
    f":::{{code-block}} sql\n{CODE}\n:::",
    f"```{{r we-utilize, echo=FALSE}}\n{CODE}\n```",
    f"````{{note}} We utilize it\n:name: we utilize it\n\n{GO}\n```\n{CODE}\n```\n{GO}\n````",
    f"```{{figure}} a.png\n---\nalt: we utilize it\n---\n{GO}\n```",
    f"::::{{tab-set}}\n:::{{tab-item}} We utilize it\n{GO}\n:::\n:::{{raw}} html\n{CODE}\n:::\n::::",
    "```{gallery-grid}\n- title: we utilize it\n```\n\n```{csv-table}\na, we utilize it\n```",
    f":::{{glossary}}\nWe utilize it\n    {GO}\n\n    {GO}\n\nAPI\n  {GO}\n\nSo utilize it\n: {GO}\n:::",
    "```{epigraph}\nWe utilize it.\n```",
    f":::tip We utilize it\n{GO}\n:::",
    f'::: {{.callout-note title="We utilize it"}}\n{GO}\n:::',
    f"/// note | We utilize it\n    attrs: we utilize it\n\n{GO}\n///",
    "::: a.module\n  options:\n    heading: we utilize it",
    f"!!! note\n{INDENTED}",
    f'!!! note "We utilize it"\n\n    {GO}\n\n{INDENTED}\n\n        we utilize it\n\n    {GO}',
    f'=== "We utilize it"\n\n{INDENTED}\n\n    ???+ tip\n\n        {GO}',
    f"- a\n\n    !!! note\n\n        {GO}",
    f"!!! note\n\n\t{GO}",
    f"Term\n:   {GO}\n\n    {GO}",
    f"<details>\n```\n{CODE}\n```\n</details>",
    f"    ```\n\n{GO}\n\n```\n{CODE}\n```",
    f"> [!NOTE]\n> ```\n> we utilize it\n\n{GO}",
    f"Write `{{%` or `{{% raw %}}`. {GO} Write `{{% endraw %}}`.",
    "[Go prior to noon]({{ site.url }}/a) now.",
    "import A from 'we utilize it';\nexport const b = () => {\n  we utilize it\n\n  so utilize it\n};",
    f"<Tabs values={{[\n{{label: 'we utilize it'}},\n]}}>\n\n{GO}\n\n</Tabs>",
    f"<CodeBlock>\n{CODE}\n</CodeBlock>\n\n{{/* {CODE} */}}",
    f"<CodeBlock a='b' />\n\n{GO}\n\n<CodeBlock>we utilize it</CodeBlock>",
    "See {ref}`we utilize it <a>`, :abbr[we utilize it]{title='so utilize it'} and [[A|we utilize it]].",
    "% we utilize it\n*[WU]: we utilize it",
    "---\nlayout: we utilize it\n---",
    "So $we utilize x$, $2 + utilize$, \\(we utilize x\\) and $$we utilize x$$ hold.",
    f"$$\n{CODE}\n$$\n\n\\begin{{align}}\n{CODE}\n\\end{{align}}",
    "It costs US$5 prior to May and US$6 afterwards.",
    "It costs $5 prior to May ($6 later), or $7 prior to June, in US$ only.",
    "> We utilize it,\nand utilize it.\n>\n> - We utilize it.",
    f"> [!NOTE]\n> {GO}\n>\n> > We utilize it.",
    f"> [!faq]- We utilize it\n> {GO}",
    f"> **Note:** {GO}\n\n{{: .warning }}\n> {GO}\n\n> {GO}\n{{: .prompt-tip }}",
    "> Note that we utilize it.",
    "Then tick **Never utilize it** and read *How to utilize it*, or [Why we utilize it](a).",
    "Click **utilize it**, or the *utilize it* button, or **File** > **utilize it**.",
    "*How to utilize it* explains why.\n\n**Ways to utilize it:** go *prior to* noon.",
    "- **Never utilize it**\n- [How to utilize it](a)",
    f"**{GO}** Note: **{GO}** So **we go prior to noon**, and *I go prior to* noon.",
    *(
        f"## How we utilize it\n\n{link}"
        for link in [
            "[[#How we utilize it]]",
            "[[#Top#How we utilize it|this]]",
            "[a](<#How we utilize it>)",
            "[a](#user-content-how-we-utilize-it)",
            "[a](?id=how-we-utilize-it)",
            "[a][How we utilize it]",
            "{ref}`a <page:How we utilize it>`",
        ]
    ),
    "## 🚀 We utilize cafés\n\n[a](#-we-utilize-cafes)",
    "<h2>We utilize it</h2>\n\n[a](#we-utilize-it)\n\n## Go prior to noon",
]
FRONT_MATTER = [
    "---\n$schema: a\nabout: we utilize it\n\nmore: we utilize it\n---",
    "---js\n{ a: 'we utilize it',\n\nb: 'we utilize it' }\n---",
    "<!-- licence -->\n---\nabout: we utilize it\n...",
    "+++\n# we utilize it\n+++",
    '{\n"about": "a",\n\n"b": [we utilize it]\n}',
    "Title: We utilize it\nTags: utilize, it",
    "Base Header Level: 2\nAuthor: We utilize it\n    and utilize it",
    "% We utilize it\n% So utilize it",
    f"Note: {GO}",
    f"---\n\n{GO}\n\n---",
]
PAGES = [
    *(("md", f"{GO}\n\n{page}") for page in MARKDOWN),
    *(("md", page) for page in FRONT_MATTER),
    *(("html", page) for page in [*TEMPLATES, FRONT_MATTER[0]]),
    *((suffix, f"```{{r}}\n{CODE}\n```\n\nSo `r we utilize it`.") for suffix in ("Rmd", "qmd")),
    ("txt", "Ann wrote:\n> We utilize it.\n>> So utilize it."),
    ("eml", "> We utilize it."),
    ("0", "No more."),
]


@pytest.fixture(scope="module")
def simplifier(model):
    return Simplifier.load(model)


@pytest.mark.parametrize(("suffix", "page"), PAGES)
def test_the_authors_prose_is_edited_and_nothing_else(simplifier, tmp_path, suffix, page):
    for line_end in ("\n", "\r\n", "\r"):
        source = f"{page}\n\n{GO}\n".replace("\n", line_end)
        revision = simplifier.simplify_file(write(tmp_path / f"a.{suffix}", source.encode()))
        assert revision.text == source.replace("prior to", "before")


QUOTATIONS = {"a.md": f"> {GO}\n\n:::{{epigraph}}\n{GO}\n:::", "b.html": f"<blockquote>{GO}", "c.txt": f"> {GO}"}


def test_quotations_are_edited_on_request(run, simplifier):
    for name, source in QUOTATIONS.items():
        path = write(f"in/{name}", source)
        assert simplifier.simplify_file(path, edit_quotes=True).text == source.replace("prior to", "before")
    run("check in")
    assert len(run("check in --edit-quotes", status=1)[0].splitlines()) == 4
    write("simplify-smt.toml", "edit-quotes = true")
    assert len(run("check in", status=1)[0].splitlines()) == 4
    run("check in --no-edit-quotes")
    write("simplify-smt.toml", 'edit-quotes = "no"')
    assert "true or false" in run("check in", status=2)[1]


@pytest.mark.parametrize(
    "link",
    ["[[My page#We utilize it]]", "[[We utilize it]]", "[a]({% link x.md %}#we-utilize-it)", "{ref}`We utilize it`"],
)
def test_a_heading_stays_if_another_page_links_to_it(run, link):
    write("in/My page.md", "# We utilize it\n\n# So utilize it\n")
    write("in/other.md", link)
    assert [json.loads(line)["line"] for line in run("check in --format json", status=1)[0].splitlines()] == [3]


@pytest.mark.parametrize("name", ["a.asciidoc", "a.sh", "a.R", "a.RS", "a.jinja", "a.mdx", "Makefile", "script"])
def test_code_and_other_markup_is_refused_unless_a_format_is_given(run, name):
    write(name, "#!/bin/sh\n" * (name == "script") + "We utilize it.")
    assert "give --input-format" in run(f"simplify {name}", status=2)[1]
    assert run(f"simplify {name} --input-format text")[0].endswith(b"We use it.")


@pytest.mark.parametrize("opening", ["{", "{% ", "{{< a >}}", "{# ", "$a ", "\\[", "<Code ", "[[", "#a", "    ```a\n"])
def test_many_openings_that_are_never_closed_are_read(opening):
    for read in (MarkdownDocument, HtmlDocument):
        assert GO in read(f"<p>{GO}</p>\n\n" + opening * 5000).paragraphs
