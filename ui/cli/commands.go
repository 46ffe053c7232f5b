package cli

import "github.com/spf13/cobra"

// commands lists the commands under their headings in the help.
var commands = []struct {
	heading string
	list    []func() *cobra.Command
}{
	{"Design", []func() *cobra.Command{
		generateCommand,
		auditCommand,
		checkCommand,
		diffCommand,
		reportCommand,
		convertCommand,
		pictCommand,
	}},
	{"Run", []func() *cobra.Command{
		runCommand,
		diagnoseCommand,
	}},
	{"Beyond pairs", []func() *cobra.Command{
		tourCommand,
		relateCommand,
	}},
	{"Learn", []func() *cobra.Command{
		learnCommand,
		sampleCommand,
	}},
}
