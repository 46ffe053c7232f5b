// Package recovery keeps a private copy of unsaved work, so that a crash or a
// closed terminal loses only the last moment of it.
//
// Each running program owns one copy and holds a lock beside it. The system
// frees the lock however the program ends, so a copy whose lock is free has
// been left behind. The package writes only inside the folder it is given.
package recovery
