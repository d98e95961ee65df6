"""TRL's copies of real chat templates, a tokenizer for each, and chats of five kinds."""

import re
from importlib.metadata import distribution
from pathlib import Path

from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from transformers import PreTrainedTokenizerFast

FOLDER = Path(distribution("trl").locate_file("trl/chat_templates"))
NAMES = sorted(path.stem for path in FOLDER.glob("*.jinja") if "_training" not in path.stem)
SPECIAL = re.compile(
    r"<[|｜][^<>\s]*>|<[^<>\s]*[|｜]>|<(?:start|end)_of_\w+>|\[/?[A-Z_]{4,}\]|</assistant>"
)


def said(role, content, **more):
    return {"role": role, "content": content, **more}


def call(number, name, **arguments):
    function = {"name": name, "arguments": arguments}
    return {"id": f"call0000{number}", "type": "function", "function": function}


def reply(number, name, content):
    return said("tool", content, name=name, tool_call_id=f"call0000{number}")


def tool(name, **types):
    fields = {key: {"type": kind, "description": "A field"} for key, kind in types.items()}
    parameters = {"type": "object", "properties": fields, "required": list(types)}
    function = {"name": name, "description": "Looks it up", "parameters": parameters}
    return {"type": "function", "function": function}


# What the assistant says is in OURS, and what anyone else says in THEIRS.
OURS = ["Rye", "Spelt", "Knead", "Bergen", "Tromso", "Sleet"]
THEIRS = ["Which", "Another", "Drizzle", "Flurries"]
TOOLS = [tool("forecast", town="string", days="integer")]
ASK, BREAD = said("user", "Which bread keeps?"), said("assistant", "Rye keeps well.")
CALLS = [call(1, "forecast", town="Bergen", days=2), call(2, "forecast", town="Tromso", days=1)]
REPLIES = [reply(1, "forecast", "Drizzle"), reply(2, "forecast", "Flurries")]
ANSWER = said("assistant", "Sleet is likely.")
CHATS = {
    "plain": {"messages": [ASK, BREAD]},
    "several turns": {
        "messages": [ASK, BREAD, said("user", "Another one?"), said("assistant", "Spelt, too.")]
    },
    "reasoning": {"messages": [ASK, BREAD | {"reasoning_content": "Knead it over."}]},
    "tool call": {
        "messages": [ASK, said("assistant", "", tool_calls=CALLS[:1]), REPLIES[0], ANSWER],
        "tools": TOOLS,
    },
    "parallel calls": {
        "messages": [ASK, said("assistant", "", tool_calls=CALLS), *REPLIES, ANSWER],
        "tools": TOOLS,
    },
}


def source(name):
    path = FOLDER / f"{name}.jinja"
    return path.read_text("utf-8") if path.exists() else None


def tokenizer_for(name):
    """A token for each byte, so that any difference shows, and for each of the template's tags."""
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    bytewise = Tokenizer(models.BPE({byte: i for i, byte in enumerate(alphabet)}, []))
    bytewise.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    bytewise.decoder = decoders.ByteLevel()
    tags = {tag for tag in SPECIAL.findall(source(name)) if not {"'", '"', "{"} & set(tag)}
    bytewise.add_special_tokens(sorted(tags))
    return PreTrainedTokenizerFast(
        tokenizer_object=bytewise, bos_token="<s>", eos_token="</s>", chat_template=source(name)
    )
