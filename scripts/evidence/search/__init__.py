"""How often the built site's search finds a right page for the titles of real threads."""

import json
import subprocess
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from scripts.tools import node

TOP = 3  # a query is answered if a right page is among this many results


class Query(NamedTuple):
    text: str
    source: str
    pages: list[str]
    """The pages that answer it, without `.html`."""


def query_sets() -> dict[str, list[Query]]:
    sets = tomllib.loads(Path(__file__).with_name("queries.toml").read_text("utf-8"))
    return {name: [Query(**query) for query in queries] for name, queries in sets.items()}


def results(site: Path, texts: list[str]) -> list[list[list[dict[str, Any]]]]:
    """Run the site's worker in Node: for each text, a list of pages, each a list of sections."""
    [worker] = site.glob("assets/javascripts/workers/search.*.js")
    index = (site / "search/search_index.json").read_text("utf-8")
    script = f"""
        const replies = [];
        let send;
        globalThis.addEventListener = (_, listener) => (send = listener);
        globalThis.postMessage = (reply) => replies.push(reply);
        {worker.read_text("utf-8")};
        send({{ data: {{ type: 0, data: {index} }} }});
        for (const text of {json.dumps(texts)}) send({{ data: {{ type: 2, data: text }} }});
        console.log(JSON.stringify(replies.slice(1).map((reply) => reply.data.items)));"""
    done = subprocess.run(
        [node.program("node")], input=script, stdout=subprocess.PIPE, encoding="utf-8", check=True
    )
    found: list[list[list[dict[str, Any]]]] = json.loads(done.stdout)
    return found


def top_pages(site: Path, texts: list[str]) -> list[list[str]]:
    return [
        [sections[0]["location"].partition(".html")[0] for sections in pages[:TOP]]
        for pages in results(site, texts)
    ]


def misses(site: Path, queries: list[Query]) -> dict[str, list[str]]:
    """Each query that is not answered, with the pages that came first instead."""
    found = top_pages(site, [query.text for query in queries])
    return {
        query.text: pages
        for query, pages in zip(queries, found, strict=True)
        if not set(pages) & set(query.pages)
    }


def counts(site: Path) -> dict[str, dict[str, int]]:
    """For each set of queries, how many it has and how many are answered."""
    return {
        name: {"queries": len(queries), "answered": len(queries) - len(misses(site, queries))}
        for name, queries in query_sets().items()
    }
