// Package sketch reads state machines from languages for plain graphs: Graphviz
// DOT and Mermaid flowcharts. Neither has a mark for the start or the end, so it
// follows the ways in which people draw them. It also writes DOT.
//
// An edit can add lines to such a file, but changes none.
package sketch
