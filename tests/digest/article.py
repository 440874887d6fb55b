"""One invented trial report, in each form that a reader might bring."""

from xml.sax.saxutils import escape

TITLE = "Enalapril and the Larkfield walking programme for hypertension"
ABSTRACT = {
    "Background": "Marmalade opens the summary that no digest may quote.",
    "Methods": "Marmalade was counted in every participant for a year.",
    "Results": "Marmalade fell by half in those who walked (P = 0.01).",
    "Conclusions": "Marmalade closes the summary that no digest may quote.",
}
BODY = {
    "Background": [
        "Hypertension is the commonest cause of stroke in the Larkfield valley [1]. "
        "Many adults with hypertension stop their tablets within a year of starting them.",
        "The Larkfield walking programme (LWP) offers three supervised walks a week. "
        "The aim of this trial was to compare enalapril plus LWP with enalapril alone for "
        "hypertension.",
    ],
    "Methods": [
        "We randomly assigned 240 adults with hypertension to enalapril plus LWP or to enalapril "
        "alone. The primary outcome was blood pressure after one year of follow-up.",
        "The local ethics committee approved the protocol, and everyone gave written consent. "
        "Nurses recorded headache, nausea and dizziness at each of the monthly visits.",
    ],
    "Results": [
        "Baseline characteristics are shown in Table 1. "
        "Blood pressure fell further with enalapril plus LWP than with enalapril alone "
        "(difference 6 mmHg, P = 0.002). This was seen at every one of the visits.",
        "Headache and nausea were each reported by one walker in ten. "
        "Dizziness and nausea passed without any change of dose. "
        "Diabetes was treated with metformin or insulin as the family doctor saw fit. "
        "Metformin and insulin doses for diabetes stayed the same throughout.",
    ],
    "Discussion": [
        "Quill et al. found that atenolol lowered blood pressure more than walking did [2]. "
        "Our walkers knew their group, and that may have changed how they took their tablets.",
    ],
    "Conclusions": [
        "Adding LWP to enalapril lowers blood pressure in adults with hypertension.",
    ],
}
PARAGRAPHS = [(heading, text) for heading, texts in BODY.items() for text in texts]
CAPTION = "Table 1. Marmalade eaten by the participants before the trial began."
ROWS = ["Group\tJars\tSpoons", "Walkers\t12\t40"]
CLOSING = {
    "Competing interests": "The authors hold shares in a marmalade factory.",
    "References": "1. Quill A, Zorn B. Marmalade and the arteries. Larkfield Letters. 2001;3:1-9.",
}


def jats(body=None, title=TITLE, pmid="70000001", pmcid="PMC7000001"):
    def section(heading, texts, extra=""):
        paragraphs = "".join(f"<p>{escape(text)}</p>" for text in texts)
        return f"<sec><title>{heading}</title>{paragraphs}{extra}</sec>"

    table = f"<table-wrap><caption><p>{CAPTION}</p></caption><table><tr/></table></table-wrap>"
    if body is None:
        sections = [
            section(name, texts, table * (name == "Results")) for name, texts in BODY.items()
        ]
        sections += [section(name, [text]) for name, text in CLOSING.items()]
        body = "".join(sections)
    return (
        "<article><front><journal-meta><journal-title-group><journal-title>Larkfield Letters"
        "</journal-title></journal-title-group></journal-meta><article-meta>"
        f'<article-id pub-id-type="pmid">{pmid}</article-id>'
        f'<article-id pub-id-type="pmcid">{pmcid}</article-id>'
        f"<title-group><article-title>{escape(title)}</article-title></title-group>"
        "<pub-date><year>2019</year></pub-date>"
        f"<abstract>{''.join(section(name, [text]) for name, text in ABSTRACT.items())}</abstract>"
        f"</article-meta></front>{body and f'<body>{body}</body>'}</article>"
    )


def blocks(abstract=None, heading="{}"):
    """The article as a browser copies it: a block a line."""
    if abstract is None:
        abstract = ["Abstract", *(line for pair in ABSTRACT.items() for line in pair)]
    found = [TITLE, "Ada Quill, Bo Zorn", *abstract]
    for name, texts in BODY.items():
        found += [heading.format(name), *texts, *([CAPTION, *ROWS] if name == "Results" else [])]
    return found + [line for name, text in CLOSING.items() for line in (heading.format(name), text)]


def text():
    return "\n".join(blocks())
