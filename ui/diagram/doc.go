// Package diagram lays a state machine out on a grid of character cells, and
// draws the result on a canvas.
//
// The layout is layered: states are ranked outward from the start, with a layer
// of labels between ranks, and each layer is ordered so that few lines cross.
// Boxes then stretch to meet their arrows, so that only an arrow that crosses
// another has to bend.
//
// It keeps no state and handles no key.
package diagram
