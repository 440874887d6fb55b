"""Invented files in the layouts of NLM's MeSH XML and of a UMLS release."""

from xml.sax.saxutils import escape


def _referred(list_name, ids):
    items = (
        f"<Item><DescriptorReferredTo><DescriptorUI>{id}</DescriptorUI></DescriptorReferredTo></Item>"
        for id in ids
    )
    return f"<{list_name}>{''.join(items)}</{list_name}>"


def _terms(terms):
    strings = "".join(f"<Term><String>{escape(term)}</String></Term>" for term in terms)
    return f"<ConceptList><Concept><TermList>{strings}</TermList></Concept></ConceptList>"


def descriptor(id, name, tree, terms=(), actions=(), see_also=()):
    return (
        f"<DescriptorRecord><DescriptorUI>{id}</DescriptorUI>"
        f"<DescriptorName><String>{escape(name)}</String></DescriptorName>"
        f"{_referred('SeeRelatedList', see_also)}{_referred('PharmacologicalActionList', actions)}"
        f"<TreeNumberList><TreeNumber>{tree}</TreeNumber></TreeNumberList>"
        f"{_terms([name, *terms])}</DescriptorRecord>\n"
    )


def descriptors(*records):
    return f'<?xml version="1.0"?>\n<DescriptorRecordSet>\n{"".join(records)}</DescriptorRecordSet>'


DESCRIPTORS = descriptors(
    descriptor("D900002", "Zorbic Fever", "C06.100", ["Creeping Zorb"], see_also=["D900011"]),
    descriptor("D900020", "Mirosartan", "D02.092.900.200"),
    descriptor("D900021", "Tessolide", "D02.092.901", actions=["D000806"]),
    descriptor("", "Nameless", "C06.101"),
)
SUPPLEMENTS = (
    "<SupplementalRecordSet><SupplementalRecord>"
    "<SupplementalRecordUI>C900030</SupplementalRecordUI>"
    "<SupplementalRecordName><String>brenzolate</String></SupplementalRecordName>"
    f"{_referred('HeadingMappedToList', ['*D900009'])}{_terms(['Brenzex'])}"
    "</SupplementalRecord></SupplementalRecordSet>"
)


def atom(cui, aui, name, source="NCI", kind="PT", mesh="", language="ENG", suppress="N"):
    return f"{cui}|{language}|P|L1|PF|S1|Y|{aui}|||{mesh}|{source}|{kind}|1|{name}|0|{suppress}||\n"


RELEASE = {
    "MRCONSO.RRF": atom("C9000010", "A1", "Quillazine", "MSH", "MH", "D900008")
    + atom("C9000010", "A2", "Quillex")
    + atom("C9000010", "A3", "Quillazina", language="SPA")
    + atom("C9000010", "A4", "Oldquill", suppress="O")
    + atom("C9000011", "A5", "Harl ague")
    + atom("C9000012", "A6", "Zorbitis", "MSH", "MH", "D900002")
    + atom("C9000013", "A7", "Somewhat"),
    "MRSTY.RRF": "".join(
        f"{cui}|{tui}|A1|Type|AT1||\n"
        for cui, tui in [
            ("C9000010", "T109"),
            ("C9000010", "T195"),
            ("C9000011", "T047"),
            ("C9000012", "T047"),
            ("C9000013", "T080"),
        ]
    ),
    "MRREL.RRF": "C9000011|A5|SCUI|RO|C9000010|A1|SCUI||R1||NCI|NCI|||N||\n",
    "MRHIER.RRF": "C9000011|A5|1|A6|NCI|isa|A6|||\n",
}


def write_release(folder, **changes):
    folder.mkdir(exist_ok=True)
    for name, content in (RELEASE | {f"{k}.RRF": v for k, v in changes.items()}).items():
        (folder / name).write_text(content, encoding="utf-8")
    return folder
