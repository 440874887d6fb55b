import pytest

from summarizer.extraction.builtin import BuiltinExtractor
from tests.invented import ENTRIES, build_from

MORE = """
TEST:ondansetron; Ondansetron; phsu; ; tree=D03.1
TEST:omeprazole; Omeprazole; phsu; ; tree=D03.2
TEST:naloxone; Naloxone; phsu; ; tree=D03.3
TEST:morphine; Morphine; phsu; ; tree=D03.4
TEST:codeine; Codeine; phsu; ; tree=D03.5
TEST:methacholine; Methacholine; phsu; ; tree=D03.6
TEST:histamine; Histamine; bacs; ; tree=D03.7
TEST:renin; Renin; enzy; ; tree=D08.1
TEST:interferon; Interferon; imft; ; tree=D12.1
TEST:ulcer; Ulcer; patf; ; tree=C23.550.891
TEST:bronchospasm; Bronchospasm; dsyn; ; tree=C08.127.1
TEST:respiratory-depression; Respiratory Depression; dsyn; ; tree=C08.618.1
TEST:appendicitis; Appendicitis; dsyn; ; tree=C06.405.1
TEST:colorectal-cancer; Colorectal Cancer; neop; ; tree=C04.588.1
TEST:appendectomy; Appendectomy; topp; ; tree=E04.210.1
TEST:laparoscopy; Laparoscopy; topp; ; tree=E04.210.2
TEST:radiography; Radiography; diap; ; tree=E01.370.1
TEST:colonoscopy; Colonoscopy; diap; ; tree=E01.370.2
TEST:spirometry; Spirometry; diap; ; tree=E01.370.3
TEST:stent; Stent; medd; ; tree=E07.695.1
TEST:apoptosis; Apoptosis; celf; ; tree=G04.146
TEST:macrophage; Macrophages; cell; ; tree=A11.329
TEST:serum; Serum; bdsu; ; tree=A12.207.1
TEST:plasma; Plasma; bdsu; ; tree=A12.207.2
"""


@pytest.fixture(scope="package")
def extractor(tmp_path_factory):
    return BuiltinExtractor(build_from(tmp_path_factory.mktemp("vocabulary"), ENTRIES + MORE))
