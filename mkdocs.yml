# For Zensical. `make docs` gathers the pages in target/manual, laid out as in the repository.
site_name: tonga-balls
docs_dir: target/manual
site_dir: target/site
# Plain .html links work from a folder too, with no server.
use_directory_urls: false

theme:
  font: false
  features: [content.code.copy, navigation.sections]

markdown_extensions:
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [target/sources]
          options:
            docstring_section_style: list
            filters: ["!^_", "^__(call|new)__$"]
            inherited_members: true
            members_order: alphabetical
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_root_heading: true
            show_signature_annotations: true
            show_source: false

nav:
  - README.md
  - Start: [docs/rules.md, docs/api.md, docs/playing.md, docs/coach.md]
  - Put a game into your program:
      [docs/embedding.md, docs/without-python.md, docs/pictures.md, docs/records.md]
  - Use, write and rate bots:
      [docs/bots.md, docs/fast-bots.md, docs/engines.md, docs/matches.md, docs/learning.md]
  - Study the games: [docs/simulating.md, docs/analysing.md, docs/balance.md, docs/solver.md]
  - Look something up: [docs/reference.md, docs/speed.md, docs/limits.md, CHANGELOG.md]
  - Work on the library: [docs/architecture.md, docs/testing.md]
