// Package pictcompat is the command line of Microsoft PICT: its options, seed
// files, output and exit statuses, over pairlab's engine.
//
// It reads the files that it is given and writes to the streams that it is
// handed. docs/coming-from-pict.md lists where it differs from PICT on purpose.
package pictcompat
