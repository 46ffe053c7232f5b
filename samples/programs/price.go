package programs

import (
	"fmt"
	"io"
	"strconv"
)

var tariffs = map[string]struct{ base, rate float64 }{"home": {4, 1}, "europe": {9, 2}, "world": {15, 3}}

// price prints what a parcel costs. With its bug, it bills 20 kg as 2 kg.
func price(args []string, _ io.Reader, stdout io.Writer) error {
	typo := len(args) > 2 && args[0] == "--bug" && args[1] == "typo"
	if typo {
		args = args[2:]
	}
	if len(args) != 4 {
		return errUsage
	}
	weight, err := strconv.ParseFloat(args[0], 64)
	tariff, known := tariffs[args[1]]
	if err != nil || !known {
		return errUsage
	}
	if typo && weight == 20 {
		weight = 2
	}
	total := tariff.base + tariff.rate*weight
	if args[2] == "express" {
		total *= 2
	}
	if args[3] == "yes" {
		total -= 2
	}
	fmt.Fprintf(stdout, "%.2f\n", total)
	return nil
}
