// Stands for a machine on which no native add-on loads, such as Windows without the Visual C++ runtime.
process.dlopen = () => {
  throw new Error('The specified module could not be found.');
};
