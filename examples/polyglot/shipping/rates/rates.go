// Package rates knows what the carrier charges.
package rates

// PerKilo is in cents.
const PerKilo = 250
