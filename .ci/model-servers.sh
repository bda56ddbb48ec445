# shellcheck shell=bash
# Source this from bash. It installs what is missing, starts Ollama and llama-server on free loopback ports with one
# small model, exports their addresses, and adds their process ids to the array `started` for the caller to end.
# With --install-only it starts nothing.

model_cache="${XDG_CACHE_HOME:-$HOME/.cache}/delibera-ci"
model_weights="$model_cache/hf/SmolLM2-135M-Instruct"
model_folder="$model_cache/test-models"

# Each gets an environment of its own: in a shared one, Ollama links to llama.cpp's libraries and crashes.
install_model_server() {
  local prefix="$model_cache/$1" program="$2" package="$3"
  [ -x "$prefix/bin/$program" ] && return
  if ! command -v micromamba >/dev/null; then
    echo "micromamba is needed to install $package from conda-forge." >&2
    return 1
  fi
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$package"
}

download_weights() {
  local file source="${HF_ENDPOINT:-https://huggingface.co}/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/main"
  mkdir -p "$model_weights"
  for file in config.json generation_config.json special_tokens_map.json tokenizer.json tokenizer_config.json \
    model.safetensors; do
    [ -s "$model_weights/$file" ] && continue
    curl --fail --silent --show-error --location --retry 3 --output "$model_weights/$file.part" "$source/$file" || return
    mv "$model_weights/$file.part" "$model_weights/$file"
  done
}

free_model_port() {
  node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close(); })'
}

await_model_server() {
  local url="$1" pid="$2" log="$3" _
  for _ in $(seq 600); do
    curl --fail --silent --noproxy '*' --max-time 5 --output /dev/null "$url" && return
    kill -0 "$pid" 2>/dev/null || break
    sleep 0.2
  done
  echo "The server for $url did not start. Its log ends:" >&2
  tail -n 20 "$log" >&2
  return 1
}

start_ollama() {
  local host log="$model_folder/ollama.log" ollama="$model_cache/ollama/bin/ollama"
  host="127.0.0.1:$(free_model_port)"
  # On a CPU, prompts are read a sixth faster without flash attention.
  OLLAMA_HOST="$host" OLLAMA_MODELS="$model_folder" OLLAMA_NO_CLOUD=1 OLLAMA_FLASH_ATTENTION=0 \
    "$ollama" serve >"$log" 2>&1 &
  started+=("$!")
  await_model_server "http://$host/api/version" "$!" "$log" || return
  export DELIBERA_TEST_OLLAMA_URL="http://$host" DELIBERA_TEST_OLLAMA_MODEL="smollm2:135m"

  OLLAMA_HOST="$host" "$ollama" show "$DELIBERA_TEST_OLLAMA_MODEL" >/dev/null 2>&1 && return
  cat >"$model_folder/Modelfile" <<MODELFILE
FROM $model_weights
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_thread 1
MODELFILE
  log="$model_folder/create.log"
  OLLAMA_HOST="$host" "$ollama" create -q q8_0 -f "$model_folder/Modelfile" "$DELIBERA_TEST_OLLAMA_MODEL" >"$log" 2>&1 &&
    return
  tail -n 5 "$log" >&2
  return 1
}

# It serves the GGUF file that Ollama's import wrote.
start_llama_server() {
  local port gguf log="$model_folder/llama-server.log"
  port="$(free_model_port)"
  gguf="$(OLLAMA_HOST="$DELIBERA_TEST_OLLAMA_URL" "$model_cache/ollama/bin/ollama" show --modelfile \
    "$DELIBERA_TEST_OLLAMA_MODEL" | sed -n 's/^FROM //p')"
  "$model_cache/llama.cpp/bin/llama-server" --model "$gguf" --alias smollm2-135m --chat-template chatml \
    --host 127.0.0.1 --port "$port" --ctx-size 2048 --parallel 1 --threads 1 >"$log" 2>&1 &
  started+=("$!")
  await_model_server "http://127.0.0.1:$port/health" "$!" "$log" || return
  export DELIBERA_TEST_LLAMA_SERVER_URL="http://127.0.0.1:$port/v1"
}

mkdir -p "$model_folder" || return
install_model_server ollama ollama 'ollama=0.24.0=cpu*' || return
install_model_server llama.cpp llama-server 'llama.cpp=9222=cpu*' || return
download_weights || return
if [ "${1:-}" = --install-only ]; then return; fi
start_ollama || return
start_llama_server
