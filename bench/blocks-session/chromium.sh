#!/bin/sh
# Playwright takes one program to start, so this one enters the network namespace for it.
exec ip netns exec "$NAMESPACE" "$BROWSER" "$@"
