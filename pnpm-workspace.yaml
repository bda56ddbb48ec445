packages:
  - packages/*
  - plugins/*

# A flat node_modules, because npm crashes on pnpm's linked layout when someone runs `npm install` here.
nodeLinker: hoisted
ignoreScripts: true
