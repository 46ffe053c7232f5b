// Package file turns users' files into text and saves them safely. It is the
// only part of model that touches the disk.
package file
