// Package enginetest gives the engine's tests seeded random models and a naive
// oracle that tries every row. The oracle uses only model, and shares no code
// with what it checks.
package enginetest
