"""The client of an OpenAI-compatible captioning server."""

import base64
import ipaddress
import os
from urllib.parse import urlsplit

import cv2
import openai

from inkmatch.errors import ModelError
from inkmatch.records import Pixels

RETRIES = 6
"""After a busy answer or a lost connection. The waits double, or follow the server's Retry-After."""


def _on_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


class CaptionServer:
    def __init__(self, address: str, model: str, most_tokens: int) -> None:
        self._address, self._model, self._most_tokens = address, model, most_tokens
        url, key = urlsplit(address), os.environ.get("INKMATCH_CAPTION_KEY")
        # A proxy could read pictures that are sent in the clear, and cannot reach this machine's own ports.
        direct = url.scheme == "http" or _on_this_machine(url.hostname or "")
        transport = openai.DefaultHttpxClient(
            follow_redirects=False, mounts={f"{url.scheme}://": None} if direct else None
        )
        # The library would otherwise hand this server the user's account with OpenAI.
        self._headers = {
            "Authorization": f"Bearer {key}" if key else openai.omit,
            "OpenAI-Organization": openai.omit,
            "OpenAI-Project": openai.omit,
        }
        self._client = openai.OpenAI(
            base_url=address, api_key="unused", max_retries=RETRIES, timeout=300, http_client=transport
        )

    def caption(self, pixels: Pixels, prompt: str) -> str:
        image = base64.b64encode(cv2.imencode(".jpg", pixels[..., ::-1])[1].tobytes()).decode()
        try:
            reply = self._client.chat.completions.create(
                model=self._model,
                messages=[
                    {
                        "role": "user",
                        "content": [
                            {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{image}"}},
                            {"type": "text", "text": prompt},
                        ],
                    }
                ],
                max_tokens=self._most_tokens,
                temperature=0,
                extra_headers=self._headers,
            )
        except openai.APIStatusError as error:
            raise self._failure(f"{error.status_code}, {error.response.text}") from error
        except (openai.OpenAIError, ValueError) as error:
            raise self._failure(str(error.__cause__ or error)) from error
        try:
            choice = reply.choices[0]
            text = choice.message.content
        except (AttributeError, LookupError, TypeError):  # The library passes on whatever a server answers.
            raise self._failure(f"it answered {reply}") from None
        if not isinstance(text, str) or not text.strip():
            raise self._failure(choice.message.refusal or f"its reply is empty, and ends with {choice.finish_reason!r}")
        return text

    def _failure(self, cause: str) -> ModelError:
        return ModelError(
            f"{self._address} gave no caption ({' '.join(cause.split())[:500]}). "
            "The captions so far are kept; check the server and run the command again"
        )
