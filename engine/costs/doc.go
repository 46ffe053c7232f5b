// Package costs answers "why so many rows?": it says how many rows each factor, value and rule adds to a suite.
//
// It makes each change to the model's text, as a user would, and generates the suite again. So a figure is
// what generate gives after that change. It only computes, and reads no file.
package costs
