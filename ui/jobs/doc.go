// Package jobs is the one scheduler of background work, for documents and for the screen.
//
// A Scheduler belongs to one goroutine, its owner. Work runs on other goroutines
// and reports functions, which Deliver runs on the owner's. So the owner's state
// needs no locks. What a cancelled job reports is dropped.
//
//   - Value is a result derived from a state: ask for it with a key, and get it or "not yet".
//   - Keyed is the same for work that changes its owner, such as a search for a suite.
//   - Start, Watch and After are for work that an action begins, such as a run or an export.
//
// The package imports nothing else of pairlab.
package jobs
