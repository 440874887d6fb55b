"""A small vocabulary for tests, compiled by the real build.

Everyday concepts carry their MeSH ids, so that tests read like the product's output; the
selection, the hierarchy and the synonyms are made up.
"""

import hashlib
from collections import Counter

from summarizer.vocabulary import Vocabulary, classify
from summarizer.vocabulary.compiler import write_store
from summarizer.vocabulary.draft import Draft, Rank
from summarizer.vocabulary.semantic_types import group
from summarizer.vocabulary.sources.mesh import in_reading_order

# id; name; type; synonyms; notes. Indentation is the hierarchy. The notes are `vague`, `class`,
# `tree=` for a root, `xref=`, `related=`, and `mondo=no` where Mondo denies the parent.
ENTRIES = """
MESH:D004194; Disease; dsyn; disorder|illness; vague tree=C23
MESH:D002318; Cardiovascular Diseases; dsyn; ; vague tree=C14
  MESH:D006331; Heart Diseases; dsyn
    MESH:D006333; Heart Failure; dsyn; congestive heart failure|cardiac failure
      MESH:D054143; Heart Failure, Systolic; dsyn
    MESH:D009203; Myocardial Infarction; dsyn; heart attack
    MESH:D000787; Angina Pectoris; sosy; angina
    MESH:D001145; Arrhythmias, Cardiac; dsyn; arrhythmia
      MESH:D001281; Atrial Fibrillation; dsyn
      MESH:D001919; Bradycardia; dsyn
  MESH:D014652; Vascular Diseases; dsyn
    MESH:D006973; Hypertension; dsyn; high blood pressure|hypertensive; xref=UMLS:C0020538
      MESH:D000075222; Essential Hypertension; dsyn
      MESH:D006976; Hypertension, Pulmonary; dsyn; ; mondo=no
    MESH:D007022; Hypotension; dsyn
    MESH:D020521; Stroke; dsyn
      MESH:D000083242; Ischemic Stroke; dsyn
      MESH:D000083302; Hemorrhagic Stroke; dsyn
    MESH:D013927; Thrombosis; dsyn
    MESH:D006470; Hemorrhage; patf; bleeding
MESH:D004700; Endocrine System Diseases; dsyn; ; vague tree=C19
  MESH:D003920; Diabetes Mellitus; dsyn; diabetes|diabetic
    MESH:D003924; Diabetes Mellitus, Type 2; dsyn; type 2 diabetes; xref=UMLS:C0011860
    MESH:D003922; Diabetes Mellitus, Type 1; dsyn; type 1 diabetes
  MESH:D007003; Hypoglycemia; dsyn
  MESH:D007037; Hypothyroidism; dsyn
  MESH:D009765; Obesity; dsyn; obese
  MESH:D000140; Acidosis, Lactic; dsyn
MESH:D012140; Respiratory Tract Diseases; dsyn; ; vague tree=C08
  MESH:D001249; Asthma; dsyn; asthmatic
  MESH:D011014; Pneumonia; dsyn
  MESH:D000086382; COVID-19; dsyn
  MESH:D003139; Common Cold; dsyn; cold; related=MESH:D003371 related=MESH:D012229
  MESH:D003371; Cough; sosy
MESH:D009422; Nervous System Diseases; dsyn; ; vague tree=C10
  MESH:D008881; Migraine Disorders; dsyn; migraine
  MESH:D004827; Epilepsy; dsyn
  MESH:D012640; Seizures; sosy
  MESH:D009103; Multiple Sclerosis; dsyn
  MESH:D020388; Muscular Dystrophy, Duchenne; dsyn
MESH:D001523; Mental Disorders; mobd; ; vague tree=F03
  MESH:D003866; Depressive Disorder; mobd; depression
  MESH:D012559; Schizophrenia; mobd
MESH:D009369; Neoplasms; neop; cancer|tumor; tree=C04
  MESH:D001943; Breast Neoplasms; neop; breast cancer
  MESH:D008175; Lung Neoplasms; neop; lung cancer
MESH:D012816; Signs and Symptoms; sosy; symptoms; vague tree=C23.888
  MESH:D010146; Pain; sosy
    MESH:D006261; Headache; sosy
  MESH:D009325; Nausea; sosy
  MESH:D014839; Vomiting; sosy
  MESH:D004244; Dizziness; sosy
  MESH:D005334; Fever; sosy
  MESH:D004487; Edema; sosy
MESH:D051437; Renal Insufficiency; dsyn; renal failure|kidney failure; tree=C12.777.419
MESH:D003643; Death; patf; mortality; tree=C23.550.260
MESH:D004364; Pharmaceutical Preparations; phsu; drug|medication; vague class tree=D26
  MESH:D010919; Placebos; phsu; ; vague
  MESH:D000959; Antihypertensive Agents; phsu; antihypertensives; class
    MESH:D000806; Angiotensin-Converting Enzyme Inhibitors; phsu; ACE inhibitors; class
      MESH:D004656; Enalapril; phsu; ; xref=UMLS:C0014025
      MESH:D002216; Captopril; phsu
      MESH:D017706; Lisinopril; phsu
    MESH:D057911; Angiotensin Receptor Antagonists; phsu; angiotensin receptor blockers; class
      MESH:D019808; Losartan; phsu
    MESH:D000319; Adrenergic beta-Antagonists; phsu; beta blockers; class
      MESH:D001262; Atenolol; phsu
      MESH:D008790; Metoprolol; phsu
      MESH:D011433; Propranolol; phsu
    MESH:D002121; Calcium Channel Blockers; phsu; calcium antagonists; class
      MESH:D017311; Amlodipine; phsu
      MESH:D009543; Nifedipine; phsu
    MESH:D004232; Diuretics; phsu; ; class
      MESH:D006852; Hydrochlorothiazide; phsu
      MESH:D005665; Furosemide; phsu
  MESH:D007004; Hypoglycemic Agents; phsu; ; class
    MESH:D008687; Metformin; phsu; Glucophage; xref=UMLS:C0025598
    MESH:D005905; Glyburide; phsu; glibenclamide
    MESH:D007328; Insulin; horm
  MESH:D019161; Hydroxymethylglutaryl-CoA Reductase Inhibitors; phsu; statins; class
    MESH:D019821; Simvastatin; phsu
    MESH:D000069059; Atorvastatin; phsu
  MESH:D000925; Anticoagulants; phsu; ; class
    MESH:D014859; Warfarin; phsu
    MESH:D006493; Heparin; phsu
  MESH:D000894; Anti-Inflammatory Agents, Non-Steroidal; phsu; NSAIDs; class
    MESH:D001241; Aspirin; phsu; acetylsalicylic acid
    MESH:D007052; Ibuprofen; phsu
  MESH:D000900; Anti-Bacterial Agents; antb; antibiotics; class
    MESH:D000658; Amoxicillin; antb
    MESH:D004917; Erythromycin; antb
  MESH:D000970; Antineoplastic Agents; phsu; ; class
    MESH:D013629; Tamoxifen; phsu
    MESH:D002945; Cisplatin; phsu
  MESH:D000638; Amiodarone; phsu
  MESH:D004077; Digoxin; phsu
  MESH:D018170; Sumatriptan; phsu
  MESH:D000077236; Topiramate; phsu
  MESH:D000420; Albuterol; phsu; salbutamol
  MESH:D019819; Budesonide; phsu
  MESH:D005473; Fluoxetine; phsu
  MESH:D000069348; Quetiapine Fumarate; phsu; quetiapine
MESH:D002118; Calcium; elii; ; tree=D01.268.552
MESH:D005947; Glucose; bacs; ; tree=D09.947.875
MESH:D002784; Cholesterol; bacs; ; tree=D10.570.938
MESH:D006442; Glycated Hemoglobin; aapp; HbA1c; tree=D12.776.124
MESH:D014807; Vitamin D; vita; ; tree=D04.210.500
MESH:D000431; Ethanol; orch; alcohol; tree=D02.033.375
MESH:D013812; Therapeutics; topp; treatment|therapy; vague tree=E02
  MESH:D011878; Radiotherapy; topp
  MESH:D015670; Acupuncture Therapy; topp; acupuncture
  MESH:D015928; Cognitive Behavioral Therapy; topp
  MESH:D004039; Diet, Sodium-Restricted; topp; salt restriction
  MESH:D006435; Renal Dialysis; topp; hemodialysis
MESH:D013514; Surgical Procedures, Operative; topp; surgery; vague tree=E04
  MESH:D001026; Coronary Artery Bypass; topp
  MESH:D008408; Mastectomy; topp
MESH:D003933; Diagnosis; diap; ; vague tree=E01
  MESH:D008279; Magnetic Resonance Imaging; diap; MRI
  MESH:D004452; Echocardiography; diap
  MESH:D008327; Mammography; diap
MESH:D015444; Exercise; dora; aerobic exercise|physical activity; tree=I03.350
MESH:D012907; Smoking; inbe; ; tree=F01.145.805
MESH:D001794; Blood Pressure; clna; ; tree=G09.330.380
MESH:D011247; Pregnancy; orgf; ; tree=G08.686.784
MESH:D003080; Cold Temperature; npop; cold; tree=G01.906.595 related=MESH:D012908
MESH:D012908; Snow; npop; ; tree=G16.500.275
MESH:D012229; Rhinovirus; virs; ; tree=B04.820.578
MESH:D051381; Rats; mamm; ; tree=B01.050.150
MESH:D051379; Mice; mamm; ; tree=B01.050.151
MESH:D006321; Heart; bpoc; ; tree=A07.541
MESH:D008099; Liver; bpoc; ; tree=A03.620
MESH:D007668; Kidney; bpoc; ; tree=A05.810
MESH:D009272; Persons; popg; people; vague tree=M01
  MESH:D010361; Patients; podg; ; vague
  MESH:D002648; Child; aggp; children
  MESH:D000328; Adult; aggp
  MESH:D000368; Aged; aggp; elderly
  MESH:D014930; Women; popg; woman
  MESH:D008571; Men; popg; man
HGNC:1100; BRCA1; gngm; ; xref=NCBIGene:672
HGNC:2928; DMD; gngm; dystrophin; xref=NCBIGene:1756
HGNC:2621; CYP2C19; gngm; ; xref=NCBIGene:1557
HGNC:11998; TP53; gngm; p53; xref=NCBIGene:7157
"""
RETRACTED = ("99000001",)


def build_vocabulary(directory):
    return build_from(directory, ENTRIES)


def build_from(directory, entries):
    """Builds and opens a vocabulary from lines like those of ENTRIES."""
    draft = Draft()
    draft.retracted = list(RETRACTED)
    lineage, siblings = [], Counter()
    for line in filter(str.strip, entries.splitlines()):
        indent = len(line) - len(line.lstrip())
        lineage = [(depth, above) for depth, above in lineage if depth < indent]
        parent = lineage[-1][1] if lineage else None
        siblings[parent and parent.id] += 1
        lineage.append((indent, _add(draft, line, parent, siblings[parent and parent.id])))
    classify.assign_depths(draft)
    write_store(draft, directory, {"version": hashlib.sha256(entries.encode()).hexdigest()[:12]})
    return Vocabulary.open(directory)


def _add(draft, line, parent, number):
    id, name, type, synonyms, notes = (part.strip() for part in f"{line};;".split(";")[:5])
    entry = draft.entry(id, name)
    entry.type, entry.citations = type, 1
    entry.is_vague, entry.is_class = "vague" in notes.split(), "class" in notes.split()
    for term in (name, in_reading_order(name), *synonyms.split("|")):
        draft.add_name(id, term, Rank.PROJECT)
    entry.trees, entry.related = _noted(notes, "tree"), _noted(notes, "related")
    draft.xrefs.update(dict.fromkeys(_noted(notes, "xref"), id))
    if group(type) == "DISO":
        agreed = parent and not _noted(notes, "mondo")
        entry.mondo_ancestors = (id, *(parent.mondo_ancestors if agreed else ()))
    if parent:
        entry.parents = (parent.id,)
        entry.trees = tuple(f"{tree}.{number:03}" for tree in parent.trees)
        if parent.is_class and not parent.is_vague and not entry.is_class:
            entry.drug_class = parent.id
            entry.related += (parent.id,)
    return entry


def _noted(notes, name):
    return tuple(note.partition("=")[2] for note in notes.split() if note.startswith(f"{name}="))
