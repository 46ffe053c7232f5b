// Package machinetest makes state machines for tests.
package machinetest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pairlab/model/machine"
	"pairlab/model/machine/source"
	"pairlab/model/modeltest"
)

// Read reads a machine that must have no error.
func Read(t testing.TB, name, text string) *machine.Machine {
	t.Helper()
	f := source.Read(name, text, 0)
	if f.Machine == nil {
		t.Fatalf("%v\nin:\n%s", f.Diagnostics, text)
	}
	return f.Machine
}

// Text gives what a file holds.
func Text(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// SampleText gives the text of a built-in machine.
func SampleText(t testing.TB, name string) string {
	t.Helper()
	return Text(t, filepath.Join(modeltest.Root(t), "samples", "machines", name))
}

// Sample reads a built-in machine.
func Sample(t testing.TB, name string) *machine.Machine {
	t.Helper()
	return Read(t, name, SampleText(t, name))
}

// Shared reads a machine of the reference data, and skips the test where that is absent.
func Shared(t testing.TB, name string) *machine.Machine {
	t.Helper()
	return Read(t, name, Text(t, modeltest.Shared(t, "machines/"+name)))
}

// Random writes a Mermaid diagram with arrows between random states, each with an event of its own.
func Random(random *rand.Rand, states, arrows int) string {
	var text strings.Builder
	text.WriteString("stateDiagram-v2\n[*] --> S0\n")
	for i := range arrows {
		// The first arrows leave the first states, so that most of the machine is reachable.
		fmt.Fprintf(&text, "S%d --> S%d : e%d\n", random.IntN(min(i+1, states)), random.IntN(states), i)
	}
	return text.String()
}

// PlainCounter is the click counter with no variable: its guards are only words.
const PlainCounter = `stateDiagram-v2
    %% A click counter that shows 0 to 99, as first drawn. Nothing says what reset does at 0.
    Zero : shows 0
    Counting : shows 1 to 98
    Full : shows 99
    [*] --> Zero
    Zero --> Counting : count
    Counting --> Zero : reset
    Counting --> Counting : count [1 to 97]
    Counting --> Full : count [98]
    Full --> Zero : count
    Full --> Zero : reset
`
