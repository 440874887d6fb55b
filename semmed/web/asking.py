from summarizer.questions import is_plain as is_plain
from summarizer.questions.limits import AGE_LIMITS as AGE_LIMITS
from summarizer.questions.limits import DESIGN_LIMITS as DESIGN_LIMITS
