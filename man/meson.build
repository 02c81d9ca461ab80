pages = [
  'nodal.7', 'nodal-architecture.7', 'nodal-formats.7', 'nodal-migrating.7', 'nodal-performance.7',
  'nodal_fit.3', 'nodal_mlp_new.3', 'nodal_model_save.3', 'nodal_options_new.3', 'nodal_predict.3',
  'nn_create.3', 'nn_forward.3', 'nn_hessian.3', 'nn_init.3', 'nn_register_netfunc.3', 'nn_train.3', 'nn_write.3',
  'opt_err_quadratic.3',
  'array.3', 'dataset.3', 'de_estimate.3', 'dsm_fifo.3', 'dsm_file.3', 'dsm_matrix.3', 'dsm_subset.3',
  'get_options.3', 'hash_create.3', 'kmeans.3', 'list_create.3', 'nn_create_rbf.3', 'nn_solve.3', 'opt_engines.3',
  'optimize.3', 'random_range.3', 'scan_create.3', 'series.3', 'svd.3', 'svm.3', 'ulog.3', 'xalloc.3',
]
gnn_pages = [
  'gnn_bfgs.3', 'gnn_criterion.3', 'gnn_dataset.3', 'gnn_divergence.3', 'gnn_evaluation.3', 'gnn_fir.3',
  'gnn_gradient_descent.3', 'gnn_hessian.3', 'gnn_input.3', 'gnn_line_search.3', 'gnn_node.3', 'gnn_node_init.3',
  'gnn_node_vector.3', 'gnn_output.3', 'gnn_pbundle.3', 'gnn_prototype.3', 'gnn_serial.3', 'gnn_tanh.3',
  'gnn_trainer.3', 'gnn_utilities.3', 'gnn_weight.3', 'gnn_weight_elimination.3', 'libgnn-config.1',
]
if get_option('gnn')
  pages += gnn_pages
endif
manual = files(pages)
install_man(manual)

# Every other name in a page's NAME section becomes a link to that page.
foreach page : pages
  section = page.split('.')[-1]
  names = fs.read(page).split('\n.SH NAME\n')[1].split('\\- ')[0]
  foreach name : names.replace('\\-', '-').replace(',', ' ').split()
    if name + '.' + section != page
      install_symlink(
        name + '.' + section,
        pointing_to: page,
        install_dir: get_option('mandir') / 'man' + section,
        install_tag: 'man',
      )
    endif
  endforeach
endforeach
