/* The registries keep their own copies of names. */
#include <nodelib.h>

#include <string.h>

#include "probe.h"

int main(void) {
  NN_ACTFUNC *act = nn_find_actfunc("sin");
  NN_NETFUNC *net = nn_find_netfunc("l");
  char name[16];

  strcpy(name, "wave");
  nn_register_actfunc(name, act->func, act->deriv, act->second_deriv);
  strcpy(name, "mine");
  nn_register_netfunc(name, net->forward, net->backward, net->Rforward, net->Rbackward, net->sanity);
  strcpy(name, "zzzz");
  act = nn_find_actfunc("wave");
  net = nn_find_netfunc("m");
  check("activation function", act && !strcmp(act->name, "wave"));
  check("net function", net && !strcmp(net->name, "mine"));
  return 0;
}
