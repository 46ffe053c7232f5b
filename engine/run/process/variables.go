package process

import (
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// Prefix begins the variable that every value is given in.
const Prefix = "PAIRLAB_"

// Variables names the environment variables that carry values to a command.
// "Screen size" is given as PAIRLAB_SCREEN_SIZE and, unless that would change
// the environment's own meaning, as Screen_size.
type Variables struct {
	// Prefixed has a variable for each name.
	Prefixed []string
	// Plain is empty for a name whose variable is taken or reserved.
	Plain []string
}

// NewVariables chooses variables for the names.
func NewVariables(names []string) *Variables {
	v := &Variables{Prefixed: make([]string, len(names)), Plain: make([]string, len(names))}
	taken := map[string]bool{}
	claim := func(variable string) bool {
		was := taken[variableKey(variable)]
		taken[variableKey(variable)] = true
		return !was
	}
	for i, name := range names {
		plain := identifier(name)
		prefixed := Prefix + strings.ToUpper(plain)
		v.Prefixed[i] = prefixed
		for n := 2; !claim(v.Prefixed[i]); n++ {
			v.Prefixed[i] = prefixed + "_" + strconv.Itoa(n)
		}
		if _, set := os.LookupEnv(plain); !set && !reserved(variableKey(plain)) && claim(plain) {
			v.Plain[i] = plain
		}
	}
	return v
}

// Fill returns the NAME=value settings for one value of each name.
func (v *Variables) Fill(values []string) []string {
	env := make([]string, 0, 2*len(v.Prefixed))
	for i, prefixed := range v.Prefixed {
		env = append(env, prefixed+"="+values[i])
		if v.Plain[i] != "" {
			env = append(env, v.Plain[i]+"="+values[i])
		}
	}
	return env
}

// identifier joins the words of a name with underscores.
func identifier(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !isWordRune(r) }), "_")
}

// variableKey is the form in which this system compares the names of variables.
func variableKey(variable string) string {
	if runtime.GOOS == "windows" {
		return strings.ToUpper(variable)
	}
	return variable
}

// These variables decide which code runs, or where it connects. They are not
// set even where they are absent, so that a model alone cannot redirect a command.
var (
	reservedNames = []string{
		"", "HOME", "SHELL", "IFS", "ENV", "PS4", "PWD", "TMPDIR", "TEMP", "TMP", "COMSPEC", "PATHEXT", "ZDOTDIR",
		"SHELLOPTS", "EDITOR", "VISUAL", "PAGER", "CC", "CXX", "MAKEFLAGS", "MAKEFILES", "GOFLAGS", "GOPROXY", "GOROOT",
		"GOENV", "GOTOOLCHAIN", "RUBYOPT", "RUBYLIB", "PERLLIB", "RUSTC", "RUSTFLAGS", "RUSTC_WRAPPER",
		"PYTHONHOME", "PYTHONSTARTUP", "PYTHONWARNINGS", "PYTHONUSERBASE", "JAVA_HOME", "GLIBC_TUNABLES",
	}
	reservedPrefixes = []string{Prefix, "LD_", "DYLD_", "BASH_", "PERL5", "GIT_", "SSH_", "SSL_", "OPENSSL_", "XDG_", "DOTNET_",
		"CORECLR_"}
	reservedSuffixes = []string{"PATH", "_OPTIONS", "_OPTS", "_PROXY", "_proxy"}
)

func reserved(key string) bool {
	return slices.Contains(reservedNames, key) ||
		slices.ContainsFunc(reservedPrefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) }) ||
		slices.ContainsFunc(reservedSuffixes, func(suffix string) bool { return strings.HasSuffix(key, suffix) })
}
