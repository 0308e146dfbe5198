// The hierarchical beta calibration model of Ji, Smyth and Steyvers (2020), non-centred and vectorised.
// A stratum is one label, or all those of a group at nearly one score.
data {
  int<lower=1> groups;
  int<lower=1> strata;
  array[strata] int<lower=1, upper=groups> group;
  vector<lower=0, upper=1>[strata] score;
  array[strata] int<lower=1> labelled;
  array[strata] int<lower=0> positives;
}
transformed data {
  vector[strata] low = log(score);
  vector[strata] high = log1m(score);
  int is_single = max(labelled) == 1;
}
parameters {
  real mu_a;
  real mu_b;
  real mu_c;
  real<lower=0> sigma_a;
  real<lower=0> sigma_b;
  real<lower=0> sigma_c;
  vector[groups] z_a;
  vector[groups] z_b;
  vector[groups] z_c;
}
transformed parameters {
  vector[groups] a = exp(mu_a + sigma_a * z_a);
  vector[groups] b = exp(mu_b + sigma_b * z_b);
  vector[groups] c = mu_c + sigma_c * z_c;
}
model {
  mu_a ~ normal(0, 0.4);
  mu_b ~ normal(0, 0.4);
  mu_c ~ normal(0, 2);
  sigma_a ~ normal(0, 0.15);
  sigma_b ~ normal(0, 0.15);
  sigma_c ~ normal(0, 0.75);
  z_a ~ std_normal();
  z_b ~ std_normal();
  z_c ~ std_normal();
  if (is_single) {
    positives ~ bernoulli_logit(c[group] + a[group] .* low - b[group] .* high);
  } else {
    positives ~ binomial_logit(labelled, c[group] + a[group] .* low - b[group] .* high);
  }
}
