rules: {r: {limit: 1/day}}
