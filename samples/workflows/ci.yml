on: push
jobs:
  test:
    runs-on: ${{ matrix.os }}
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ['3.10', '3.12', '3.13']
        database: [postgres, sqlite]
        exclude:
          - os: windows-latest
            database: postgres
        include:
          - os: ubuntu-latest
            python: '3.13'
            coverage: true
          - os: ubuntu-latest
            python: pypy3.10
            database: sqlite
    steps:
      - run: echo testing
