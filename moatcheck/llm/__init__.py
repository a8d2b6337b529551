"""The optional language model: any OpenAI-compatible server, Anthropic or Ollama.

model = connect("ollama:qwen3:8b", settings)
text = model.write("You are a careful analyst.", "Summarise: ...")
verdict = model.answer("You are a careful analyst.", "Classify: ...", Verdict)
"""

from moatcheck.llm.model import LanguageModel, TooLongError, UnusableReplyError, connect
from moatcheck.llm.usage import Usage, metered

__all__ = ["LanguageModel", "TooLongError", "UnusableReplyError", "Usage", "connect", "metered"]
