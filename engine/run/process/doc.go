// Package process runs the user's commands: without a shell, under a timeout,
// with capped output, and so that nothing in a command's process group outlives
// its run. It signals no process outside the groups that it has started.
//
// Whatever else pairlab starts, such as an editor, and the signals that stop it, are here too.
// It knows nothing of models: a Template and Variables turn named values into a
// Command's arguments and environment.
package process
