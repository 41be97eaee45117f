#!/bin/bash
# test: shell
"$TESTS/../tools/list-instructions" --check
