// Bench runs folders of PICT and DIMACS models through the pairlab binary and, where the
// environment variable PAIRLAB_PICT names it, through PICT. It checks each suite
// and prints rows, seconds, peak memory and ratios as TSV, then a summary.
//
//	go run ./engine/cmd/bench [flags] FOLDER_OR_MODEL...
//	go run ./engine/cmd/bench -targets all CORPUS
//
// The second form makes the runs that the engine's targets need (targets.go), each
// once, and says which are met.
//
// The tables best-known.tsv, peers.tsv and tuples.tsv are read from beside a
// model's folder, and published.tsv from inside it, if they are there. The exit
// status is 1 if a suite of pairlab's is missing or fails its check.
//
// It shares the readers of models and tables with pairlab, and nothing of the engine.
package main
