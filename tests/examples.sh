# Every example passes its own check, when run by the command in its head comment.
# test: shell
ln -s "$TESTS/../examples" examples
for example in examples/*.cu; do
    command=$(sed -n 's|^// *softwarp ||p' "$example" | head -n 1)
    read -ra arguments <<<"${command:-run $example}"
    "$SOFTWARP" "${arguments[@]}" || { echo "$example failed"; exit 1; }
done
