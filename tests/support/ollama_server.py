"""The model server, with the part of Ollama's own API that tells a model's context window."""

from aiohttp import web

from tests.support.model_server import ModelServer


class OllamaServer(ModelServer):
    def __init__(self, respond=None, window=4096):
        super().__init__(respond)
        self.window = window
        """None for an old Ollama, which does not tell it."""
        self.loaded = set()

    def _add_routes(self, router):
        router.add_get("/api/ps", self._list)
        router.add_post("/api/generate", self._load)
        super()._add_routes(router)

    async def _list(self, http):
        window = {"context_length": self.window} if self.window else {}
        return web.json_response({"models": [{"name": name, "model": name} | window for name in self.loaded]})

    async def _load(self, http):
        name = (await http.json())["model"]
        self.loaded.add(name if ":" in name else f"{name}:latest")
        return web.json_response({"model": name, "response": "", "done": True, "done_reason": "load"})
