// Package shrink makes a complete suite smaller by local search: drop the row
// that is missed least, change cells until every tuple is covered again, and
// repeat. Tuples that stay missing grow heavier, which drives the search out
// of dead ends (Fu et al. 2020).
//
// From the inside out: a grid holds the rows and the gaps; a ledger (table, sieve
// or pairLedger) keeps what each cell is worth; a searcher makes moves; a stage is a
// team of searchers on the hardest so many factors; a race finds the best
// algebraic start for the first stage; and a Search climbs the stages.
//
// Effort is counted in Work, never read from a clock, and searchers meet only
// between rounds and in a fixed order, so the number of cores changes nothing
// but the wait. Every row is valid at every moment.
package shrink
