// Counts what some of the rows cover, from an engine.Export.
class NumberSet {
  constructor(base64) { this.bytes = Uint8Array.from(atob(base64 ?? ""), (c) => c.charCodeAt(0)); }

  has(n) { return n >> 3 < this.bytes.length && ((this.bytes[n >> 3] >> (n & 7)) & 1) === 1; }

  *[Symbol.iterator]() {
    for (let n = 0; n < 8 * this.bytes.length; n++) if (this.has(n)) yield n;
  }
}

class Coverage {
  constructor(audit) {
    this.audit = audit;
    this.rows = audit.rows.map((row) => row && { values: row.values, skipped: new NumberSet(row.skipped) });
    this.neverCovered = new NumberSet(audit.missing);
    this.impossible = new NumberSet(audit.impossible);
    this.tuples = 0;
    for (const scope of this.scopes()) this.tuples = scope.first + scope.size;
    // holders counts the rows that hold each tuple, up to 2.
    this.holders = new Uint8Array(this.tuples);
  }

  // scopes yields each set of factors with the number of its first tuple. It yields one object again and again.
  *scopes() {
    const { sizes, scopes, width } = this.audit;
    const scope = { number: -1, first: 0, size: 0, factors: null };
    const next = (factors) => {
      scope.number++;
      scope.first += scope.size;
      scope.size = 1;
      for (const f of factors) scope.size *= sizes[f];
      scope.factors = factors;
      return scope;
    };
    if (scopes) {
      for (const factors of scopes) yield next(factors);
      return;
    }
    const factors = Array.from({ length: width }, (_, i) => i);
    for (let i = width - 1; i >= 0;) {
      yield next(factors);
      for (i = width - 1; i >= 0 && factors[i] === sizes.length - width + i;) i--;
      for (let k = i; k >= 0 && k < width; k++) factors[k] = k === i ? factors[k] + 1 : factors[k - 1] + 1;
    }
  }

  // tupleOf is the tuple that a row covers in a scope, or -1.
  tupleOf(r, scope) {
    const row = this.rows[r];
    if (!row || row.skipped.has(scope.number)) return -1;
    let rank = 0;
    for (const f of scope.factors) rank = rank * this.audit.sizes[f] + row.values[f];
    return scope.first + rank;
  }

  // count goes through the rows that stay, and those that are removed. Both are lists of row numbers.
  count(staying, removed) {
    const holders = this.holders.fill(0), held = new Int32Array(staying.length);
    this.gains = this.rows.map(() => 0);
    this.onlyHere = this.rows.map(() => 0);
    this.covered = 0;
    const lost = new Set();
    for (const scope of this.scopes()) {
      for (let i = 0; i < staying.length; i++) {
        const tuple = held[i] = this.tupleOf(staying[i], scope);
        if (tuple < 0 || holders[tuple] === 2 || holders[tuple]++ === 1) continue;
        this.gains[staying[i]]++;
        this.covered++;
      }
      for (let i = 0; i < staying.length; i++) if (held[i] >= 0 && holders[held[i]] === 1) this.onlyHere[staying[i]]++;
      for (const r of removed) {
        const tuple = this.tupleOf(r, scope);
        if (tuple >= 0 && holders[tuple] === 0) lost.add(tuple);
      }
    }
    this.lost = Int32Array.from(lost).sort();
  }

  stateOf(tuple) {
    if (this.holders[tuple]) return this.holders[tuple] === 1 ? "once" : "several";
    return this.impossible.has(tuple) ? "impossible" : "missing";
  }

  // withScopes yields each of some tuples, which must be in rising order, with its scope.
  *withScopes(tuples) {
    const scopes = this.scopes();
    let scope = scopes.next().value;
    for (const tuple of tuples) {
      while (tuple >= scope.first + scope.size) scope = scopes.next().value;
      yield [tuple, scope];
    }
  }

  // choicesOf lists a tuple's factors with their values.
  choicesOf(tuple, scope) {
    let rank = tuple - scope.first, rest = scope.size;
    return scope.factors.map((f) => {
      rest /= this.audit.sizes[f];
      return [f, Math.floor(rank / rest) % this.audit.sizes[f]];
    });
  }

  rowsHolding(tuple, scope, among) { return among.filter((r) => this.tupleOf(r, scope) === tuple); }
}
