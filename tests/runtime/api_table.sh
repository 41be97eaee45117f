# docs/api.md is current.
# test: shell
"$TESTS/../tools/list-calls" "$BUILD" >api.md
diff "$TESTS/../docs/api.md" api.md || { echo "run: tools/list-calls build > docs/api.md"; exit 1; }
