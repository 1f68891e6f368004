"""Seat a real language model, far too small to play well, for a minute of game time under `calls=text`.

    uv run --with gguf --with huggingface-hub --with safetensors python benchmarks/small_model.py DIR

It needs llama.cpp's `llama-server` on the PATH, and downloads 3.4 GB from Hugging Face.
DIR gets the converted model and the battle. The server uses one thread, so allow an hour.
"""

import json
import os
import socket
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import gguf
import httpx2
import numpy
import safetensors
from huggingface_hub import snapshot_download

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"


def convert(source: Path, target: Path) -> None:
    """Write the model as GGUF at Q8_0. llama.cpp's own converter needs PyTorch, and is in no package."""
    config = json.loads((source / "config.json").read_text())
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    tokenizer = json.loads((source / "tokenizer.json").read_text(encoding="utf-8"))
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(tokenizer["model"]["vocab"], key=tokenizer["model"]["vocab"].get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType["CONTROL" if token in special else "NORMAL"] for token in tokens])
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, tensor in safetensors.deserialize((source / "model.safetensors").read_bytes()):
        halves = numpy.frombuffer(tensor["data"], numpy.uint16)  # bfloat16: the upper half of a float32
        weights = (halves.astype(numpy.uint32) << 16).view(numpy.float32).reshape(tensor["shape"])
        if count := heads.get(name.split(".")[-2]):  # llama.cpp pairs the rotary dimensions differently.
            weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        kind = gguf.GGMLQuantizationType["Q8_0" if weights.ndim == 2 else "F32"]
        known_as = names.get_name(name, try_suffixes=[".weight"])
        writer.add_tensor(known_as, gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def await_health(server: subprocess.Popen, url: str) -> None:
    while server.poll() is None:
        with suppress(httpx2.TransportError):
            if httpx2.get(f"{url}/health", trust_env=False).is_success:
                return
        time.sleep(0.5)
    sys.exit("llama-server stopped; see llama-server.log.")


def play(folder: Path, url: str) -> None:
    entry = {"model_id": "smollm2", "model_name": MODEL, "api_base": f"{url}/v1"}
    (folder / "extra-openai-models.yaml").write_text(json.dumps([entry]))
    flags = "--blue smollm2,calls=text,temperature=0 --seed 1 --round 20 --max-time 1:00"
    flags += " --max-output-tokens 160 --request-timeout 7200 --json"
    done = subprocess.run(
        [sys.executable, "-m", "llm", "battledrones", "run", *flags.split(), "--out", folder],
        env=os.environ | {"LLM_USER_PATH": str(folder), "NO_PROXY": "127.0.0.1"},
        stdout=subprocess.PIPE,
    )
    if done.returncode not in (0, 3):
        sys.exit(f"The battle neither ended nor paused: exit {done.returncode}.")
    record = json.loads(Path(json.loads(done.stdout)["record"]).read_bytes())
    entries = [entry for entry in record["log"] if entry["side"] == "blue"]
    faults = Counter(fault for entry in entries for fault in entry["faults"])
    results = [result["ok"] for entry in entries for result in entry["results"]]
    print(f"Exit {done.returncode} after {len(entries)} rounds; faults: {dict(faults)}")
    print(f"{sum(results)} of {len(results)} orders were accepted.")


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    weights = folder / "smollm2.gguf"
    if not weights.exists():
        convert(Path(snapshot_download(MODEL, allow_patterns=["*.json", "model.safetensors"])), weights)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = f"--host 127.0.0.1 --port {port} --jinja --threads 1 --parallel 1 --ctx-size 8192 --cache-prompt"
    # All in float32: a portable build of llama.cpp converts half floats in software, many times slower.
    flags += " --timeout 7200 --cache-type-k f32 --cache-type-v f32 --flash-attn off"
    with (
        (folder / "llama-server.log").open("wb") as log,
        subprocess.Popen(
            ["llama-server", "--model", weights, *flags.split()], stdout=log, stderr=log
        ) as server,
    ):
        try:
            await_health(server, f"http://127.0.0.1:{port}")
            play(folder, f"http://127.0.0.1:{port}")
        finally:
            server.terminate()


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
